"""The pages of `help` about expressions and macros."""

from paravent.base.locale import Messages
from paravent.base.topics import Example, Origin, Rule, Topic
from paravent.base.words import Word

_ = Messages(__file__)

NOTATION = Topic(
    Word("notation", "notation", "expression", "expressions", "diceparser"),
    _.later("Any dice and any arithmetic, in the language of the DiceParser bot."),
    (
        (_.later("3d6  d20  d%  3D+2"), _.later("dice; with no sides, six-sided")),
        (_.later("4d[-1..1]  3du8"), _.later("faces in a range; faces that all differ")),
        (_.later("2L[ash,oak[3],elm]"), _.later("picks from a list, with weights; Lu never repeats, Ln joins")),
        (_.later("[1d6,4]  (1d4)d8"), _.later("a pool made of values; a number of dice that is rolled")),
        (_.later("+ - * / | **"), _.later("arithmetic; / is exact, and | cuts toward zero")),
        (_.later("floor(X) ceil(X) round(X)"), _.later("rounded down, up, or to the nearest")),
        (_.later("X;X  $1  ${name}"), _.later("several instructions; an earlier result; a trait of your character")),
        (_.later("repeat(X,N)  repeat(X,N+)"), _.later("N runs, one a row; their sum")),
        (_.later("X vs N  X under N"), _.later("succeeds on N or more; on N or less")),
    ),
    (Rule(_.later("It is DiceParser's language, but whatever cannot be read is refused."), Origin.OUTSIDE),),
    (
        Example(_.later("1d20+5 vs 15"), _.later("a total against a difficulty")),
        Example(_.later("repeat(4d6k3,6)"), _.later("six times the best three of four dice")),
        Example(_.later("help operators"), _.later("see also tests, texts, macros and habits")),
    ),
)

OPERATORS = Topic(
    Word("operators", "opérateurs", "operator", "opérateur"),
    _.later("Keep, count, reroll and explode dice. N is a number and V a test; the case of the letter matters."),
    (
        (_.later("kN  klN  k-N"), _.later("keep the N highest, the N lowest, all but N")),
        (_.later("KN  KlN"), _.later("explode on the highest face, then keep")),
        (_.later("s  sl"), _.later("sort, downwards or upwards")),
        (_.later("cV  fV  u"), _.later("count the rolls that pass; keep the dice that pass; one die of each value")),
        (_.later("rV  RV  aV"), _.later("roll again once; until it fails; add one roll")),
        (_.later("eV  e(N)V  !  *"), _.later("explode; at most N times; ! and * on the highest face")),
        (_.later("t  y"), _.later("doubles add and roll again; each roll becomes a die")),
        (_.later("TV{N}…{N}"), _.later("turn each roll into the number of the first test that it passes")),
        (_.later("gN  gsN"), _.later("the most groups that each reach N; gs shows them")),
        (_.later("o  oN  oN,M"), _.later("sets of equal dice; of N dice or more; of value M or more")),
        (_.later("p[2:red,1:blue]"), _.later("colour the dice")),
        (_.later("b  m"), _.later("one pool of all the dice so far; m also merges their instructions")),
        (_.later("@cV"), _.later("the instruction's first pool again")),
        (_.later("iV{X}{X}"), _.later("if, then, else: for each die, or with i: for the total")),
        (_.later('SV{"…"}…{"…"}'), _.later("the text of each test that passes; S^ takes the first")),
    ),
    (),
    (
        Example(_.later("2d20k1+4"), _.later("the better of two dice")),
        Example(_.later("8d10c[>=7]-@c1"), _.later("successes, less the ones")),
        Example(_.later("2d6i:[>=10]{+1d6}"), _.later("one more die on a high total")),
    ),
)

TESTS = Topic(
    Word("tests", "tests", "validators", "validateurs"),
    _.later("What an operator looks for in the dice."),
    (
        (_.later("6  [>4]  [<=2]  [!=1]"), _.later("a value, or a comparison")),
        (_.later("[2..5]  [%2=0]"), _.later("a range; a remainder")),
        (_.later("[>2&<6]  [1|6]  [>2^>4]"), _.later("and, or, exactly one; read from left to right")),
        (_.later("[?>9]"), _.later("each die's whole value, in place of its rolls")),
        (_.later("[*>2]  [.=1]  [:>10]"), _.later("all the dice; at least one; their sum")),
    ),
    (),
    (Example(_.later("3d6e6c[?>=9]"), _.later("how many open dice reach 9")),),
)

TEXTS = Topic(
    Word("texts", "textes", "text", "texte"),
    _.later("Say the result in your own words, between double quotes."),
    (
        (_.later("$1  $1{3}  $1[0]"), _.later("result 1; padded with zeros; its first part, up to a comma")),
        (_.later("@1  %2"), _.later("the dice of instruction 1; every die of the line")),
        (_.later("%1  %3"), _.later("all the results; the last one. In a branch, the tested value")),
        (_.later('\\n  \\"'), _.later("a new line; a quote")),
    ),
    (),
    (
        Example(_.later('1d20+3;2d6;"Attack $1, damage $2 (@2)"'), _.later("two rolls in one sentence")),
        Example(_.later('1d20+4i:[>=15]{"hit with %1"}{"missed"}'), _.later("a text that depends on the total")),
    ),
)

MACROS = Topic(
    Word("macro", "macro", "macros", "alias"),
    _.later("Short names for the lines that you often type. DiceParser's macros paste as they are."),
    (
        (_.later("macro add WORD BODY"), _.later("the word, standing alone, becomes the body")),
        (_.later("macro add TEXT BODY False"), _.later("the text is replaced anywhere")),
        (_.later("macro add PATTERN BODY True"), _.later("a regular expression; \\1, \\2… are its groups")),
        (_.later("macro list"), _.later("each macro, with its number")),
        (_.later("macro rm NUMBER"), _.later("remove one")),
        (_.later("macro import FILE"), _.later("read “!macro add” lines, or DiceParser's JSON alias file")),
        (_.later("macro export [json] [FILE]"), _.later("write either")),
    ),
    (
        Rule(_.later("The leftmost match wins, then the longest, then the oldest macro."), Origin.RULING),
        Rule(_.later("A body is expanded only by later macros. Texts and labels never are."), Origin.RULING),
    ),
    (
        Example(_.later("macro add axe 1d12+3"), _.later("name a roll")),
        Example(_.later("axe+1d6"), _.later("use it")),
        Example(_.later("macro add ([0-9]+)hits \\1d10c[>=8] True"), _.later("a macro that takes a number")),
        Example(_.later("5hits"), _.later("five dice, counting those of 8 or more")),
        Example(_.later("macro list"), _.later("see them")),
    ),
)

HABITS = Topic(
    Word("habits", "habitudes", "roll20", "foundry", "avrae"),
    _.later("What you type in other tools. The answer shows what was understood."),
    (
        (_.later("/r  /roll  !r  /gmroll"), _.later("may come before a line; /gmroll is secret")),
        (_.later("4d6d1  4d6dh1  2d20kh  2d20kl"), _.later("drop the lowest or the highest; keep one")),
        (_.later("1d20+5 adv  1d20+5 dis"), _.later("the first die twice, keeping the better or the worse")),
        (_.later("cs>=8  ro1  rr1  !>=5"), _.later("count; reroll once; reroll until it fails; explode")),
        (_.later("{X,X}kh1  max(X,X)  min(X,X)"), _.later("the highest or the lowest of several values")),
        (_.later("abs(X)  1d(8/2)  3W6"), _.later("with no sign; computed sides; 3d6")),
        (_.later("1d20+5>=15  1d100<=45"), _.later("vs 15; under 45")),
        (_.later("6#4d6k3"), _.later("six rolls")),
        (_.later("4dfate  dd66"), _.later("Fate dice; one die for the tens and one for the units")),
        (_.later("1d20+5 to hit  2d6 [fire]"), _.later("a label, if it holds no digit")),
    ),
    (Rule(_.later("A comparison means what it says: <3 leaves out 3."), Origin.RULING),),
    (
        Example(_.later("/r 1d20+5 adv vs 15"), _.later("an attack with advantage")),
        Example(_.later("6#4d6d1"), _.later("six times the best three of four dice")),
    ),
)

TOPICS = (NOTATION, OPERATORS, TESTS, TEXTS, MACROS, HABITS)
