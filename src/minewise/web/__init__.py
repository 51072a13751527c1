"""The browser front end: a JSON API, and the page in `static` that calls it."""
