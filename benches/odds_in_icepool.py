"""Prints the mean of one roll in icepool, and the seconds that working out its odds takes."""

import gc
import sys
import time

import icepool
from icepool.evaluator.multiset_evaluator_base import MultisetEvaluatorBase


def die(sides):
    """A new die, since `icepool.d` remembers its dice and their sums."""
    return icepool.Die(range(1, sides + 1))


def attack(bonus=7, armor_class=15):
    d8 = die(8)

    def damage(natural):
        if natural == 20:
            return 2 @ d8 + 4
        return d8 + 4 if natural > 1 and natural + bonus >= armor_class else 0

    return die(20).highest(2).map(damage)


ROLLS = {
    "4d6kh3": lambda: die(6).highest(4, 3),
    "2d20kh1": lambda: die(20).highest(2),
    "2d20kl1": lambda: die(20).lowest(2),
    "8d6": lambda: 8 @ die(6),
    "reroll_once": lambda: 2 @ die(6).reroll([1, 2], depth=1),
    "explode": lambda: die(6).explode(depth=3),
    "100d6": lambda: 100 @ die(6),
    "d%": lambda: die(100),
    "attack": attack,
    "20d6kh10": lambda: die(6).highest(20, 10),
}

roll = ROLLS[sys.argv[1]]
mean = float(roll().mean())
evaluators = [each for each in gc.get_objects() if isinstance(each, MultisetEvaluatorBase)]
times = []
while sum(times) < 0.25:
    # Otherwise it would look up the last answer.
    for evaluator in evaluators:
        evaluator._cache = {}
    began = time.perf_counter()
    roll().probabilities()
    times.append(time.perf_counter() - began)
print(mean, sorted(times)[len(times) // 2])
