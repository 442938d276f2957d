package dev.sluice.admin.service;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Part of a list, with the cursor of the next part if there is one. */
public record Slice<T>(List<T> items, @Nullable String next) {}
