"""Asks where to deploy, and whether to. Run it with BECKON_SERVER and BECKON_KEY set."""

import sys

from beckon_sdk import Agent, BeckonError

try:
    with Agent(project="shop") as agent:
        choice = agent.ask("Where should this release go?", ["staging", "production"])
        target = choice.labels[0] if choice.labels else choice.text
        decision = agent.approve("deploy", {"target": target}, timeout=600)
        print(f"Deploying to {target}, as allowed by {decision.by['name']}")
except BeckonError as error:
    sys.exit(f"Not deploying: {error}")
