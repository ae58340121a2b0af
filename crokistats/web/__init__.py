"""The interactive boards: one back end, one set of scripts, and three fronts.

The scripts are in `static`, and `notebook` is the widget. `answers` says what each request of the
phone's page means. `server` brings those requests over HTTP, and `device` from the phone itself.
"""
