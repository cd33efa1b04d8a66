"""Does through the Python SDK what the lines on its input say. --blocking picks the blocking classes."""

import asyncio
import dataclasses
import functools
import json
import os
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor

import beckon_sdk as sdk

BLOCKING = "--blocking" in sys.argv
handles, tasks = {}, {}


async def run(on, verb, given):
    if verb == "new_agent":
        handles[on] = (sdk.Agent if BLOCKING else sdk.AsyncAgent)(project="shop", **given)
    elif verb == "new_actions":
        handles[on] = (sdk.Actions if BLOCKING else sdk.AsyncActions)(**given)
    elif verb == "cancel":
        tasks[given["id"]].cancel()
    else:
        first = [given.pop(name) for name in ("id", "text") if name in given]
        call = functools.partial(getattr(handles[on], verb), *first, **given)
        return await (asyncio.to_thread(call) if BLOCKING else call())


async def obey(order):
    try:
        reply = {"result": await run(order["on"], order["do"], order["with"])}
    except sdk.BeckonError as error:
        kind = type(error).__name__.removesuffix("Error").lower()
        reply = {"error": {**vars(error), "type": kind, "message": str(error)}}
    except asyncio.CancelledError:
        reply = {"error": {"type": "cancelled"}}
    except Exception:
        reply = {"error": {"type": traceback.format_exc()}}
    print(json.dumps({"id": order["id"], **reply}, default=dataclasses.asdict), flush=True)


async def main():
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(64))
    while line := await asyncio.to_thread(sys.stdin.readline):
        order = json.loads(line)
        tasks[order["id"]] = asyncio.create_task(obey(order))
    os._exit(0)


asyncio.run(main())
