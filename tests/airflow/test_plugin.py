"""The hot-topics page inside Airflow's UI, in a real browser. It needs only the API server."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

from redian.home import Home
from redian.stages import planner
from scripts.local_airflow import LocalAirflow
from tests.airflow.support import free_port
from tests.report.browser import chromium, find, follow, texts
from tests.report.news import HOSTILE, publish_news
from tests.support import sql

pytestmark = [pytest.mark.airflow, pytest.mark.browser]
