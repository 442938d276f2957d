package dev.sluice.server.cli;

import dev.sluice.core.mcp.Product;
import dev.sluice.core.registry.Registry;
import dev.sluice.server.config.ConfigFile;
import dev.sluice.server.config.Configuration;
import dev.sluice.server.wiring.Gateway;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "serve", description = "Run the gateway.")
final class ServeCommand implements Callable<Integer> {
    private static final Logger LOG = LoggerFactory.getLogger(ServeCommand.class);

    @Mixin
    private Context context;

    @Override
    public Integer call() throws IOException, InterruptedException {
        ConfigFile file = context.configFile();
        Configuration configuration = Configuration.read(file);
        Gateway gateway = new Gateway(configuration, context.environment());
        Runtime.getRuntime().addShutdownHook(new Thread(gateway::shutDown, "sluice-shutdown"));
        gateway.serve();
        Registry registry = gateway.installation().registry();
        LOG.info(
                "Sluice {} is ready at {}",
                Product.VERSION,
                registry.publicUrl().origin());
        registry.servers()
                .keySet()
                .forEach(name -> LOG.info("Serving {}", registry.publicUrl().mcp(name)));
        Warnings.of(
                        gateway.installation().configuration(),
                        gateway.installation().store().definitions())
                .forEach(LOG::warn);
        Thread.currentThread().join();
        return 0;
    }
}
