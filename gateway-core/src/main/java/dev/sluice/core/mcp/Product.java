package dev.sluice.core.mcp;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;

/** How Sluice introduces itself, to clients and to upstreams. */
public final class Product {
    public static final String VERSION =
            requireNonNullElse(Product.class.getPackage().getImplementationVersion(), "development");
    public static final RawJson INFO =
            RawJson.of(new ObjectText().put("name", "sluice").put("version", VERSION));

    private Product() {}
}
