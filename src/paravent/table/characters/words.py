"""The words of the `sheet` and `ruleset` lines."""

from paravent.base.words import Word

SHEET = Word("sheet", "fiche")

IMPORT = Word("import", "importe", "importer", "load")
PREVIEW = Word("preview", "aperçu", "prévisualise", "prévisualiser")
EXPORT = Word("export", "exporte", "exporter")
SHOW = Word("show", "montre", "montrer", "voir", "affiche", "afficher")
LIST = Word("list", "liste", "lister")
NEW = Word("new", "nouvelle", "nouveau", "crée", "créer")
SET = Word("set", "règle", "régler", "modifie", "modifier")
REMOVE = Word("remove", "supprime", "supprimer", "rm", "delete", "retire", "retirer")
COPY = Word("copy", "copie", "copier")
GIVE = Word("give", "donne", "donner")
USE = Word("use", "utilise", "utiliser", "joue", "jouer")
RAISE = Word("raise", "augmente", "augmenter")
TABLE = Word("table")  # in place of a character's name, for the table's own counters
ALL = Word("all", "tous", "toutes", "tout")  # in place of a character's name
PUBLIC = Word("public")
KEEP = Word("keep", "garde", "garder")
NONE = Word("none", "aucun", "aucune", "rien")

OF_SHEET = (SHOW, LIST, NEW, SET, IMPORT, EXPORT, COPY, REMOVE, USE, GIVE, PREVIEW, RAISE)
OF_RULESET = (SHOW, LIST, USE, IMPORT, EXPORT, REMOVE)
