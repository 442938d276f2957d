package dev.sluice.admin.config;

/** A secret has its name within the one entry that may use it. */
public record SecretKey(EntryKey owner, String name) {}
