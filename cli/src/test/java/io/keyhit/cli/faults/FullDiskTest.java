package io.keyhit.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.keyhit.cli.support.DatabaseKind;
import io.keyhit.cli.support.Terminal.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A job runs on a real file system that is too small, with more room each time until it is enough. */
@EnabledIfSystemProperty(named = "keyhit.thorough", matches = "true")
@Timeout(300)
class FullDiskTest {
    private static final int PAGE_KIBIBYTES = 4;

    /** Takes a mount point, the free space and a command, which runs on a copy of this folder. The mount is this process's alone. */
    private static final String ON_A_SMALL_DISK = """
            set -e
            site=$PWD disk=$1 free=$2
            shift 2
            mount -t tmpfs -o size=4m tmpfs "$disk"
            cp -a . "$disk"
            cd "$disk"
            mount -o remount,size=$(($(df -k --output=used . | tail -n 1) + free))k "$disk"
            code=0
            LC_ALL=C.UTF-8 "$@" || code=$?
            find "$site" -mindepth 1 -delete
            cp -a . "$site"
            exit $code
            """;

    @ParameterizedTest
    @EnumSource(names = {"FILES", "SPILLS", "FILE_WRITE_BACK"})
    void nothingChangesUntilThereIsRoom(Scenario scenario, @TempDir Path folder) throws Exception {
        String disk = Files.createDirectory(folder.resolve("disk")).toString();
        assumeTrue(
                new ProcessBuilder("sh", "-c", "unshare -rm mount -t tmpfs tmpfs \"$0\"", disk)
                                .start()
                                .waitFor()
                        == 0,
                "this user may not mount a file system");
        try (Site site = new Site(scenario, DatabaseKind.SQLITE, folder)) {
            int free = 0;
            while (!fits(site, folder, disk, free)) {
                free = Math.max(free + PAGE_KIBIBYTES, 2 * free);
            }
            assertThat(free).isPositive();
        }
    }

    private static boolean fits(Site site, Path aside, String disk, int freeKibibytes) throws Exception {
        String[] wrapper = {"unshare", "-rm", "sh", "-c", ON_A_SMALL_DISK, "sh", disk, Integer.toString(freeKibibytes)};
        try (Child child = new Child(site.folder(), aside, 64, site.scenario().command(), wrapper)) {
            Outcome outcome = child.await();
            Sweep.checked(outcome, () -> {
                new Aftermath(site).isAsTold(outcome).isTidy(outcome);
                if (outcome.exitCode() != 0) {
                    assertThat(outcome.exitCode()).isEqualTo(3);
                    assertThat(outcome.err()).contains("No space left on device");
                }
            });
            site.restore();
            return outcome.exitCode() == 0;
        }
    }
}
