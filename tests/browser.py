"""A headless Chromium that can reach loopback and nothing else."""

import shutil
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from selenium import webdriver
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
)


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
def serving(home, limits=None):
    """Serve a home's page as Airflow's plugin does, and yield its address."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            address = urlsplit(self.path)
            question = address.path.strip("/")
            body = (
                answer(home, question, *parse_qs(address.query).get("q", [""]))
                if question
                else render_page(home, limits, is_served=True)
            )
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


def find(driver, selector):
    return WebDriverWait(driver, 60, 0.05).until(lambda _: driver.find_element(By.CSS_SELECTOR, selector))


def texts(driver, selector):
    """What is visible of each match."""
    return [element.text for element in driver.find_elements(By.CSS_SELECTOR, selector)]


def follow(driver, selector):
    """Click a link within the page, and wait for its view."""
    before = find(driver, "main > *")
    find(driver, selector).click()
    WebDriverWait(driver, 60, 0.05).until(lambda _: find(driver, "main > *") != before)
