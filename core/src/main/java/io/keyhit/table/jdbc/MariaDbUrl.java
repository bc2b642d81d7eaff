package io.keyhit.table.jdbc;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A MariaDB or MySQL URL as MariaDB's driver takes it. That driver ignores some of MySQL's options for TLS and refuses others, so
 * they are translated.
 *
 * @param prefersTls whether to use TLS only if the server has it. That is the default, and {@code text} then has no mode
 */
record MariaDbUrl(String text, boolean prefersTls) {
    private static final Set<String> TRANSLATED = Set.of(
            "sslmode",
            "usessl",
            "requiressl",
            "verifyservercertificate",
            "trustservercertificate",
            "disablesslhostnameverification");
    private static final String PREFERRED = "preferred";

    static MariaDbUrl of(String written) {
        String[] addressAndOptions =
                written.replaceFirst("^jdbc:mysql:", "jdbc:mariadb:").split("\\?", 2);
        Map<String, String> options = new HashMap<>();
        List<String> others = new ArrayList<>();
        for (String option : addressAndOptions.length > 1 ? addressAndOptions[1].split("&", -1) : new String[0]) {
            String[] nameAndValue = option.toLowerCase(Locale.ROOT).split("=", 2);
            options.put(nameAndValue[0], nameAndValue.length > 1 ? nameAndValue[1] : "true");
            if (!TRANSLATED.contains(nameAndValue[0])) {
                others.add(option);
            }
        }
        String mode = sslMode(options);
        if (!mode.equals(PREFERRED)) {
            others.add("sslMode=" + mode);
        }
        return new MariaDbUrl(
                addressAndOptions[0] + (others.isEmpty() ? "" : "?" + String.join("&", others)),
                mode.equals(PREFERRED));
    }

    private static String sslMode(Map<String, String> options) {
        String named = options.get("sslmode");
        if (named != null) {
            return switch (named) {
                case "disabled" -> "disable";
                case "required" -> "trust";
                case "verify_ca" -> "verify-ca";
                case "verify_identity" -> "verify-full";
                default -> named;
            };
        }
        boolean verifies = isOn(options.get("verifyservercertificate"));
        if (options.containsKey("usessl")) {
            if (!isOn(options.get("usessl"))) {
                return "disable";
            }
            boolean trusts = isOn(options.get("trustservercertificate"))
                    || (options.containsKey("verifyservercertificate") && !verifies);
            return trusts ? "trust" : isOn(options.get("disablesslhostnameverification")) ? "verify-ca" : "verify-full";
        }
        if (verifies || isOn(options.get("requiressl"))) {
            return verifies ? "verify-ca" : "trust";
        }
        if (options.containsKey("localsocket") || options.containsKey("pipe")) {
            return "disable";
        }
        boolean namesCertificate =
                options.keySet().stream().anyMatch(name -> name.matches("serversslcert|trust(store|certificate).*"));
        return namesCertificate ? "verify-full" : PREFERRED;
    }

    private static boolean isOn(@Nullable String value) {
        return value != null && value.matches("true|yes|1");
    }
}
