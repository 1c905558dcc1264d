"""Scripts that meddle with the app's cache. Each is the body of a function, for any engine."""

_ENTRY = """const [name] = (await caches.keys()).filter((name) => name.startsWith("patchlens /"));
    const cache = await caches.open(name);
    const request = (await cache.keys()).find(({ url }) => url.match(piece));"""
# Only a start from scratch unpacks the networks and NumPy, so with noise in their place only a snapshot can read.
SPOIL_BINARIES = f"""return (async (piece) => {{ {_ENTRY}
    const {{ size }} = await (await cache.match(request)).blob();
    await cache.put(request, new Response(new Uint8Array(size)));
}})("/parts/binaries")"""


def changing(piece, change):
    """`change` is an expression of the file's `bytes`, and gives its new content, or null."""
    return f"""return (async (piece) => {{ {_ENTRY}
        const response = await cache.match(request), bytes = new Uint8Array(await response.arrayBuffer());
        const content = {change};
        await (content ? cache.put(request, new Response(content, response)) : cache.delete(request));
    }})({piece!r})"""
