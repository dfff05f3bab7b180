"""An earlier name of `engine.cpu.advice.plan_turn`, which knows the options itself."""

from engine.cpu.advice import Plan, plan_turn
from engine.view import View


def plan_with_options(view: View) -> Plan:
    return plan_turn(view)
