from tests.report.conftest import news

__all__ = ["news"]
