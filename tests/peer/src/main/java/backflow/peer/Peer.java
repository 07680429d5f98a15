package backflow.peer;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import org.flowable.common.engine.impl.identity.Authentication;
import org.flowable.spring.SpringProcessEngineConfiguration;
import org.flowable.spring.boot.EngineConfigurationConfigurer;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;

@SpringBootApplication
public class Peer {
    private static final String BASIC = "Basic ";

    public static void main(String[] arguments) {
        SpringApplication.run(Peer.class, arguments);
    }

    /**
     * Takes the caller's word for who they are, so that no figure includes a password check. It
     * names no servlet type, since Flowable 6 has those from javax, and 7 from jakarta.
     */
    @Bean
    FilterRegistrationBean<?> caller() {
        return new FilterRegistrationBean<>((request, response, chain) -> {
            var current = (ServletRequestAttributes) RequestContextHolder.getRequestAttributes();
            String header = current.getRequest().getHeader("Authorization");
            Authentication.setAuthenticatedUserId(userOf(header));
            chain.doFilter(request, response);
        });
    }

    /**
     * By default Flowable ends a countersign in a background job, and under load a signer who meets
     * that job gets a 500.
     */
    @Bean
    @ConditionalOnProperty("peer.countersigns-without-jobs")
    EngineConfigurationConfigurer<SpringProcessEngineConfiguration> countersignsWithoutJobs() {
        return engine -> engine.setParallelMultiInstanceAsyncLeave(false);
    }

    private static String userOf(String header) {
        if (header == null || !header.startsWith(BASIC)) {
            return null;
        }
        byte[] credentials = Base64.getDecoder().decode(header.substring(BASIC.length()));
        return new String(credentials, StandardCharsets.UTF_8).split(":", 2)[0];
    }
}
