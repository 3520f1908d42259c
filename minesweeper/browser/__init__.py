"""The browser's front end. Python runs in a worker, and `site/` has the page that it talks to."""
