"""The hot-topics page, as one file or served by Airflow."""
