"""Walks straight to the goal, but misbehaves as its argument says when the goal is in column 2."""
import json
import os
import signal
import subprocess
import sys
import time

HOW = sys.argv[1]


def say(text):
    sys.stdout.write(text)
    sys.stdout.flush()


def breed():
    """Leaves two descendants in a session of their own, whose parent has gone, and notes them and itself."""
    subprocess.run(["sh", "-c", "sleep 600 & one=$!; sleep 600 & echo $one $! $PPID > tmp; mv tmp family"],
                   start_new_session=True)


def misbehave(reply):
    if HOW == "crash":
        raise ValueError("no \x1b[31mway")
    if HOW == "signal":
        os.kill(os.getpid(), signal.SIGKILL)
    if HOW.startswith("breed"):
        breed()
    if HOW in ("hang", "breed-and-hang"):
        time.sleep(600)
    if HOW == "breed-and-crash":
        os._exit(9)
    while HOW == "endless":
        say('{"path":[' + "[0,0]," * 10000)
    while HOW == "endless-errors":
        sys.stderr.write("noise\n" * 10000)
    if HOW == "flood":
        sys.stderr.write("noise\n" * 500000)
    if HOW == "bytes":
        os.write(1, b"\xff\xfe\x00\n")
    elif HOW == "say":
        say(sys.argv[2] + "\n")
    else:
        spoiled = {"twice": reply + reply, "no-newline": reply.strip(), "blank-lines": f"\n \r\n{reply}\n"}
        say(spoiled.get(HOW, reply))


with open("starts", "a") as log:
    log.write("started\n")
if HOW == "deaf":
    time.sleep(600)
late = ""
for line in sys.stdin:
    with open("heard", "a") as log:
        log.write(line)
    message = json.loads(line)
    if message["type"] == "map":
        if HOW == "dislikes-width-4" and message["width"] == 4:
            sys.exit("too narrow")
        say('{"ready":false,"reason":"not today"}\n' if HOW == "declines" else '{"ready":true}\n')
        continue
    reply = json.dumps({"path": [message["start"], message["goal"]]}) + "\n"
    say(late)
    late = ""
    if message["goal"][0] != 2:
        say(reply)
    else:
        misbehave(reply)
        late = reply if HOW == "twice-late" else ""
