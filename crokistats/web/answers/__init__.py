"""What each request of the phone's page means, whether a laptop or the phone itself answers it.

Nothing here knows how a request travels, or needs a library but NumPy. `routes.py` lists them.
"""
