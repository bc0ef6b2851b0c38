"""A headless Chromium that can reach loopback and nothing else."""

import shutil
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from selenium import webdriver
from selenium.common import TimeoutException, WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from redian.presentation.page.html import render_page
from redian.presentation.page.live import answer

FLAGS = (
    "--headless=new",
    "--no-sandbox",
    "--disable-dev-shm-usage",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--accept-lang=en",
    "--window-size=1280,900",
    # These spare the processes and the hidden pages that a test has no use for, which are over half of a start.
    *("--disable-gpu", "--disable-software-rasterizer", "--disable-extensions", "--disable-component-update"),
    *("--disable-site-isolation-trials", "--renderer-process-limit=1"),
    "--disable-features=SpareRendererForSitePerProcess,BackForwardCache,RenderDocument,InitialWebUI,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton",
)
# As in Airflow, a script makes the frame, a class names the theme, and a router has its own state in the history.
FRAMED = """<!doctype html><html class="light"><link rel="icon" href="data:,">
<meta name="viewport" content="width=device-width"><body style="margin: 0"><script>
if (!history.state) history.replaceState({router: "kept"}, "");
const frame = Object.assign(document.createElement("iframe"), {src: "/"});
frame.sandbox = "allow-scripts allow-same-origin allow-forms allow-downloads";
frame.style = "display: block; border: 0; width: 100%; height: 100vh";
setTimeout(() => document.body.append(frame), 20);
</script>"""


@contextmanager
def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    for flag in FLAGS:
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


@contextmanager
def serving(home, limits=None, api=None):
    """Serve a home's page as Airflow's plugin does, and yield its address. At `framed` it is in a frame.

    `api` is a test client of the HTTP API. Without one, the user is a viewer, and the desk has no corrections.
    """

    class Handler(BaseHTTPRequestHandler):
        def handle(self):
            with suppress(ConnectionError):  # A page that loads itself again drops the requests that it had begun.
                super().handle()

        def do_POST(self):
            self.pass_on(self.rfile.read(int(self.headers["Content-Length"])))

        def pass_on(self, content=None):
            path = self.path.removeprefix("/api/v1")
            reply = api.request(self.command, path, content=content, headers=dict(self.headers))
            self.send_response(reply.status_code)
            self.end_headers()
            self.wfile.write(reply.content)

        def do_GET(self):
            if api and self.path.startswith("/api/"):
                self.pass_on()
                return
            address = urlsplit(self.path)
            question = address.path.strip("/")
            if question == "framed":
                body = FRAMED
            elif question.startswith("api/"):
                body = '{"can_edit": false, "latest_correction": 0, "total": 0, "rows": []}'
            elif question:
                body = answer(home, question, *parse_qs(address.query).get("q", [""]))
            else:
                body = render_page(home, limits, is_served=True)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def resize(driver, width, height, scale=1):
    metrics = {"width": width, "height": height, "deviceScaleFactor": scale, "mobile": width < 500}
    driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)


def patiently(driver, attempt, what=""):
    """Repeat an attempt until it gives a true value. The page may draw itself anew, or load again, in the middle of one."""
    return WebDriverWait(driver, 60, 0.05, [WebDriverException]).until(lambda _: attempt(), what)


def find(driver, selector):
    return patiently(driver, lambda: driver.find_element(By.CSS_SELECTOR, selector), selector)


def texts(driver, selector):
    """What is visible of each match."""

    def read():
        found = [element.text for element in driver.find_elements(By.CSS_SELECTOR, selector)]
        return [found]  # Wrapped, it counts as an answer even if it is empty.

    return patiently(driver, read, selector)[0]


def text(driver, selector):
    """What is visible of the first match, once it is there."""
    return patiently(driver, lambda: texts(driver, selector), selector)[0]


def click(driver, selector):
    """Click a match once it is there, clear of the status bar."""

    def press():
        element = driver.find_element(By.CSS_SELECTOR, selector)
        driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()
        return True

    patiently(driver, press, selector)


@contextmanager
def new_edition(driver):
    """Wait, after what is done inside, until the page has loaded a later edition by itself."""
    script = """return document.readyState === "complete"
        && JSON.parse(document.getElementById("contents").textContent).edition"""
    before = patiently(driver, lambda: driver.execute_script(script))
    yield
    patiently(driver, lambda: driver.execute_script(script) not in (False, before), "the page kept its edition")


def shows(driver, selector, wanted):
    """Wait until the matches have these texts. The page may load itself again meanwhile."""
    script = """return document.querySelector("main > :not(noscript, .loading)")
        && [...document.querySelectorAll(arguments[0])].map((one) => one.textContent)"""
    with suppress(TimeoutException):
        patiently(driver, lambda: driver.execute_script(script, selector) == wanted)
        return
    raise AssertionError(f"{selector} shows {driver.execute_script(script, selector)}, and not {wanted}")


def follow(driver, selector):
    """Click a link within the page, and wait for its view."""
    before = find(driver, "main > *")
    find(driver, selector).click()
    patiently(driver, lambda: find(driver, "main > *") != before, selector)
