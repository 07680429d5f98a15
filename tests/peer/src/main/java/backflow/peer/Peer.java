package backflow.peer;

import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import org.flowable.common.engine.impl.identity.Authentication;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

@SpringBootApplication
public class Peer {
    private static final String BASIC = "Basic ";

    public static void main(String[] arguments) {
        SpringApplication.run(Peer.class, arguments);
    }

    /** Takes the caller's word for who they are, so that no figure includes a password check. */
    @Bean
    Filter caller() {
        return (request, response, chain) -> {
            String header = ((HttpServletRequest) request).getHeader("Authorization");
            Authentication.setAuthenticatedUserId(userOf(header));
            chain.doFilter(request, response);
        };
    }

    private static String userOf(String header) {
        if (header == null || !header.startsWith(BASIC)) {
            return null;
        }
        byte[] credentials = Base64.getDecoder().decode(header.substring(BASIC.length()));
        return new String(credentials, StandardCharsets.UTF_8).split(":", 2)[0];
    }
}
