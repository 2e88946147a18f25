"""Reports as single HTML files that work offline.

Python prepares the data of a view, and a script draws it in the browser. `views` has both for each
view, `assets` has what their scripts share, and `page.py` puts a file together.
"""
