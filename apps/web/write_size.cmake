# Writes size.js, for the progress bar: a server that compresses does not tell a file's own size.
file(SIZE periapse.wasm size)
file(WRITE size.js "export const wasmBytes = ${size};\n")
