// ttyscape in a browser's developer console.
