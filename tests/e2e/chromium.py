"""Chromium, driven through its DevTools pipe. SORTIE_PICTURES names a folder for its pictures."""
import base64
import io
import json
import os
import select
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import PATIENCE, ROOT
from screen import FRIEND, Image

if Path("/proc/net/route").read_text().splitlines()[1:]:
    sys.exit("this must have a network of its own: see ./run --help")

DAEMONS = ROOT / "build/daemons/usr/sbin"
WIDTH, HEIGHT = 800, 480
SLOWNESS = 3 * PATIENCE  # of a browser that draws in software on a busy machine
FLAGS = """--headless --remote-debugging-pipe --disable-quic --no-first-run --disable-sync
    --disable-background-networking --disable-component-update --no-proxy-server --lang=en
    --use-angle=swiftshader --enable-unsafe-swiftshader""".split()
# A browser would call for more frames than a processor with no graphics card can draw.
FEW_FRAMES = """const usual = requestAnimationFrame;
    window.requestAnimationFrame = draw => setTimeout(() => usual(draw), 130);"""


def count(picture, colour, box=None):
    return dict(map(reversed, picture.crop(box).getcolors(WIDTH * HEIGHT))).get(colour, 0)


class Chromium:
    def __init__(self, case, *flags):
        self.case, self.calls, self.unread, self.console = case, 0, b"", []
        profile = tempfile.mkdtemp(dir=case.folder)
        flags = [*FLAGS, *flags, f"--user-data-dir={profile}"]
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []
        # It reads its orders from descriptor 3, and answers on 4.
        command = ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 >/dev/null 2>&1', "-", *flags]
        self.process = subprocess.Popen(
            [*case.prefix_words, *command],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, env=case.env,
        )
        case.enterContext(self.process)
        case.addCleanup(self.call, "Browser.close")
        self.downloads = Path(profile, "downloads")
        self.call("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.downloads))

    def call(self, method, session=None, **params):
        self.calls += 1
        message = dict(id=self.calls, method=method, params=params)
        message.update({"sessionId": session} if session else {})
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        while (answer := self._read()).get("id") != self.calls:
            if answer.get("method") == "Runtime.consoleAPICalled":
                self.console += [part.get("value") for part in answer["params"]["args"]]
            elif answer.get("method") == "Runtime.exceptionThrown":
                self.case.fail([answer["params"]["exceptionDetails"], *self.console[-5:]])
        self.case.assertNotIn("error", answer, method)
        return answer["result"]

    def _read(self):
        while b"\0" not in self.unread:
            self.case.assertTrue(select.select([self.process.stdout], [], [], PATIENCE)[0])
            self.unread += (more := self.process.stdout.read(1 << 20))
            self.case.assertTrue(more, "Chromium has stopped")
        text, self.unread = self.unread.split(b"\0", 1)
        return json.loads(text)


class Tab:
    def __init__(self, browser, url, scale=1, script=""):
        self.browser, self.case, self.scale = browser, browser.case, scale
        self.target = browser.call("Target.createTarget", url="about:blank")["targetId"]
        attached = browser.call("Target.attachToTarget", targetId=self.target, flatten=True)
        self.session = attached["sessionId"]
        self.call("Runtime.enable")
        self.call("Page.enable")
        self.call("Page.addScriptToEvaluateOnNewDocument", source=FEW_FRAMES + script)
        self.resize(WIDTH, HEIGHT)
        self.open(url)

    def open(self, url):
        self.call("Page.bringToFront")
        self.run("window.isOld = true")
        self.call("Page.navigate", url=url)
        self.case.wait_until(lambda: self.run("!window.isOld && !!window.Module"), "the page")

    def call(self, method, **params):
        return self.browser.call(method, self.session, **params)

    def resize(self, width, height):
        size = dict(width=width, height=height, deviceScaleFactor=self.scale, mobile=False)
        self.call("Emulation.setDeviceMetricsOverride", **size)

    def run(self, code):
        options = dict(returnByValue=True, awaitPromise=True)
        return self.call("Runtime.evaluate", expression=code, **options)["result"].get("value")

    def grab(self, name=None):
        """In the page's own pixels, however dense the display."""
        png = base64.b64decode(self.call("Page.captureScreenshot", optimizeForSpeed=True)["data"])
        if name:
            folder = os.environ.get("SORTIE_PICTURES", self.case.folder)
            Path(folder, f"{name}.png").write_bytes(png)
        picture = Image.open(io.BytesIO(png)).convert("RGB")
        return picture.resize([side // self.scale for side in picture.size], Image.NEAREST)

    def wait(self, condition, what):
        try:
            return self.case.wait_until(lambda: condition() or time.sleep(0.3), what, SLOWNESS)
        except AssertionError:
            self.grab(f"failed-{self.case._testMethodName}")
            print(*self.browser.console[-20:], sep="\n", file=sys.stderr)
            raise

    def settle(self):
        """Until the game has taken what was done, and drawn the result."""
        frame = "await new Promise(requestAnimationFrame);"
        self.run(f"(async () => {{ {frame * 3} }})()")

    def wait_to_see(self, colour, box=None, least=20):
        self.wait(lambda: count(self.grab(), colour, box) >= least, f"{colour} in {box}")

    def wait_for_game(self):
        self.wait_to_see(FRIEND, (0, HEIGHT - 70, 180, HEIGHT))

    def controls(self):
        """The middle of each button and field."""
        code = "Array.from({length: 99}, (_, i) => Module.findControl(i)).filter(at => at[0] >= 0)"
        return self.run(code) or []

    def button(self, index):
        return self.wait(lambda: self.controls()[index:][:1], f"button {index}")[0]

    def click(self, place, button="left"):
        for kind in ["mouseMoved", "mousePressed", "mouseReleased"]:
            where = dict(x=place[0], y=place[1], button=button, clickCount=1)
            self.call("Input.dispatchMouseEvent", type=kind, **where)
        self.settle()

    def press(self, code, number, **more):
        for kind in ["keyDown", "keyUp"]:
            key = {"key": code, "code": code, "windowsVirtualKeyCode": number, **more}
            self.call("Input.dispatchKeyEvent", type=kind, **key)
        self.settle()

    def type(self, text):
        for letter in text:
            self.call("Input.dispatchKeyEvent", type="char", text=letter)
        self.settle()

    def touch(self, *steps, hold=0):
        """Each step is where the fingers are."""
        for number, fingers in enumerate([*steps, []]):
            kind = "touchStart" if number == 0 else "touchMove" if fingers else "touchEnd"
            points = [dict(id=i, x=x, y=y) for i, (x, y) in enumerate(fingers)]
            self.call("Input.dispatchTouchEvent", type=kind, touchPoints=points)
            time.sleep(hold if number == 0 else 0)
        self.settle()

    def drop(self, path):
        data = dict(items=[], files=[str(path)], dragOperationsMask=1)
        for kind in ["dragEnter", "dragOver", "drop"]:
            self.call("Input.dispatchDragEvent", type=kind, x=400, y=200, data=data)
        self.settle()
