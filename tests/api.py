"""Clients of the HTTP API, which serves the home that REDIAN_HOME names."""

from functools import cache

from fastapi.testclient import TestClient

from redian.airflow.api import create_api
from redian.airflow.editors import User


@cache
def _api_for(user):
    """Making an API costs more than most of its tests do, so each user's is made once."""
    return create_api(lambda: None, lambda: User(*user)) if user else create_api(lambda: None)


def anonymous_client():
    return TestClient(_api_for(None))


def client_of(name, can_edit=True):
    return TestClient(_api_for((name, can_edit)), headers={"X-Redian-Desk": "1"})
