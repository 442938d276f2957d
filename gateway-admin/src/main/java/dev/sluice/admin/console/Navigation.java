package dev.sluice.admin.console;

import dev.sluice.admin.service.Permissions;
import dev.sluice.core.registry.Registry;
import java.util.List;

/** The sections of the console, and who is offered each. */
public final class Navigation {
    /** The icon is the path of a 24 by 24 drawing. */
    public record Item(String label, String path, String icon, boolean isCurrent) {}

    private enum Offered {
        TO_ALL,
        TO_MANAGERS,
        TO_ADMINS
    }

    private record Place(String label, String path, Offered offered, String icon) {}

    private static final List<Place> PLACES = List.of(
            new Place("Home", "/", Offered.TO_ALL, "M4 11l8-7 8 7v9h-5v-6H9v6H4z"),
            new Place("Servers", "/servers", Offered.TO_ALL, "M4 4h16v7H4zM4 13h16v7H4zM8 7.5h.01M8 16.5h.01"),
            new Place("Approvals", "/approvals", Offered.TO_ALL, "M4 4h16v16H4zM8 12l3 3 5-6"),
            new Place("Calls", "/calls", Offered.TO_ALL, "M4 8h15l-4-4M20 16H5l4 4"),
            new Place("Metrics", "/metrics-overview", Offered.TO_MANAGERS, "M4 4v16h16M8 15l4-5 3 3 5-7"),
            new Place("Policies", "/policies", Offered.TO_ADMINS, "M12 3l8 3v6c0 4-3 8-8 9-5-1-8-5-8-9V6z"),
            new Place("People", "/people", Offered.TO_ADMINS, "M8 8a4 4 0 108 0 4 4 0 10-8 0M4 21c1-8 15-8 16 0"),
            new Place("Activity", "/activity", Offered.TO_MANAGERS, "M3 12a9 9 0 1018 0 9 9 0 10-18 0M12 7v5l3 2"));

    private Navigation() {}

    static List<Item> of(Permissions may, Registry registry, Link here) {
        boolean managesAny =
                may.isAdmin() || registry.servers().keySet().stream().anyMatch(may::manages);
        return PLACES.stream()
                .filter(place -> switch (place.offered) {
                    case TO_ALL -> true;
                    case TO_MANAGERS -> managesAny;
                    case TO_ADMINS -> may.isAdmin();
                })
                .map(place -> new Item(
                        place.label,
                        place.path,
                        place.icon,
                        (here.path() + "/").startsWith(place.path + "/")
                                || here.path().equals(place.path)))
                .toList();
    }
}
