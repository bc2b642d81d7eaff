package io.keyhit.table.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mariadb.jdbc.Configuration;

class MariaDbUrlTest {
    @ParameterizedTest
    @CsvSource({
        "sslMode=DISABLED, DISABLE",
        "sslMode=REQUIRED, TRUST",
        "sslMode=VERIFY_CA, VERIFY_CA",
        "sslMode=VERIFY_IDENTITY, VERIFY_FULL",
        "sslMode=verify-full, VERIFY_FULL",
        "requireSSL=true, TRUST",
        "requireSSL=true&verifyServerCertificate=true, VERIFY_CA",
        "useSSL=true, VERIFY_FULL",
        "useSSL=true&requireSSL=true&verifyServerCertificate=false, TRUST",
        "useSSL=false, DISABLE",
        "useSsl=true&trustServerCertificate=true, TRUST",
        "useSsl=true&disableSslHostnameVerification=true, VERIFY_CA",
        "serverSslCert=ca.pem, VERIFY_FULL"
    })
    void theDriverGetsTheTlsThatTheUrlAsksFor(String options, String mode) throws SQLException {
        MariaDbUrl url = MariaDbUrl.of("jdbc:mysql://host/shop?password=Mixed&" + options);
        Configuration read = Configuration.parse(url.text());

        assertThat(url.prefersTls()).isFalse();
        assertThat(read.sslMode().name()).isEqualTo(mode);
        assertThat(read.password()).isEqualTo("Mixed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "?sslMode=PREFERRED", "?requireSSL=false"})
    void tlsIsPreferredUnlessTheUrlSaysMore(String options) {
        assertThat(MariaDbUrl.of("jdbc:mysql://host/shop" + options))
                .isEqualTo(new MariaDbUrl("jdbc:mariadb://host/shop", true));
    }
}
