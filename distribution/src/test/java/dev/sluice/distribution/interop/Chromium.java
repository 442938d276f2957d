package dev.sluice.distribution.interop;

import com.sun.security.auth.module.UnixSystem;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** A headless browser with a new profile, which resolves no name but loopback's. */
public final class Chromium implements AutoCloseable {
    private final ChromeDriver driver;

    public Chromium(Path profile) {
        ChromeOptions options = new ChromeOptions()
                .setBinary(Workstation.onPath("chromium").toFile())
                .addArguments(
                        "--headless",
                        "--user-data-dir=" + profile,
                        "--no-first-run",
                        "--no-proxy-server",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1");
        if (new UnixSystem().getUid() == 0) {
            options.addArguments("--no-sandbox"); // Chromium does not start as root without it.
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(
                                Workstation.onPath("chromedriver").toFile())
                        .build(),
                options);
        driver.manage().timeouts().implicitlyWait(Duration.ofSeconds(30));
    }

    public void open(URI url) {
        driver.get(url.toString());
    }

    /** Waits for the element, so it also waits for the page that has it. */
    public WebElement find(String cssSelector) {
        return driver.findElement(By.cssSelector(cssSelector));
    }

    public ChromeDriver driver() {
        return driver;
    }

    @Override
    public void close() {
        driver.quit();
    }
}
