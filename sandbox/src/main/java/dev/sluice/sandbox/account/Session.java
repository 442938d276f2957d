package dev.sluice.sandbox.account;

/** Who runs a statement. */
public record Session(String user, String role) {
    boolean isAdmin() {
        return role.equals(Account.ADMIN);
    }
}
