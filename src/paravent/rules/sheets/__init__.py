"""Character sheets: their layout, traits and rulesets."""
