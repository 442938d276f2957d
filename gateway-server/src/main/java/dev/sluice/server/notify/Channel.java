package dev.sluice.server.notify;

/** Where notices can go, and the form that they take there. */
sealed interface Channel permits EmailChannel, SlackChannel, PagerDutyChannel, TeamsChannel, WebhookChannel {
    /** Tries once, and blocks until the service has taken the message. */
    void send(Message message, Network network) throws DeliveryException;

    /** Whether it must hear that a request is closed. */
    default boolean tracksIncidents() {
        return false;
    }
}
