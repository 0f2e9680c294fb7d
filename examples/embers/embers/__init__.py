"""Embers, a game made up for this manual: each 5 or 6 is a spark, and a 6 rolls again."""

from paravent import kit

_ = kit.Messages(__file__)

EMBERS = kit.Word("embers", "braises")
DIE = kit.die(6, lambda number: kit.Face(points=int(number >= 5), opens=number == 6))
BLAZE = kit.Outcome("blaze", _.later("BLAZE"), success=True, tone="good")


class Test(kit.Roll):
    words = (EMBERS,)
    summary = _.later("Roll for sparks.")
    outcomes = (BLAZE, kit.SUCCESS, kit.FAILURE)

    heat = kit.Option(kit.Word("heat", "chaleur"), kit.Number(1, 20), _.later("How many dice."), subject=True)
    vs = kit.Option(kit.VS, kit.Number(1, 9), _.later("The sparks needed."), default=1, common=True)

    def dice(self) -> kit.Dice:
        return kit.Dice(kit.pool(self.heat, DIE))

    def judge(self, own: kit.Tally, opposing: kit.Tally) -> kit.Verdict:
        if own.total >= self.vs + 2:
            return kit.Verdict(BLAZE, self.vs)
        return kit.Verdict(kit.SUCCESS if own.total >= self.vs else kit.FAILURE, self.vs)


SYSTEM = kit.System(EMBERS, "Embers", _.later("Count the sparks."), rolls=(Test,), sheet="embers.sheet:EmbersSheet")
