"""Building the app: the page, and the engine that it runs in a worker, as static files.

`kernels` compiles the entry points to WebAssembly, `modules` finds the Python that goes with them,
`runtime` fetches Pyodide and NumPy, `packs` bundles those, and `site` names and lists the files.
"""
