# HAProxy, two nodes and PostgreSQL on one machine. See docs/cluster.md for the two variables.
# From the top of the checkout: docker compose -f deploy/cluster/compose.yaml up -d
name: ttyscape-cluster

x-service: &service
  restart: unless-stopped
  read_only: true
  cap_drop:
    - ALL
  security_opt:
    - no-new-privileges:true
  logging:
    driver: local

services:
  balancer:
    <<: *service
    image: haproxy:2.8
    ports:
      - "23:2323"
      - "2222:2222"
      - "8080:8080"
    environment:
      NODES: node
      NAMESERVER: 127.0.0.11:53 # Docker's own
      TELNET_BIND: 0.0.0.0:2323
      SSH_BIND: 0.0.0.0:2222
      HTTP_BIND: 0.0.0.0:8080
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    sysctls:
      net.ipv4.tcp_notsent_lowat: 16384 # keeps old frames from queueing for a slow visitor
    networks:
      outside:
      inside:
        ipv4_address: &balancer 10.223.23.2

  node:
    <<: *service
    image: ttyscape
    pull_policy: build
    build:
      context: ../..
      dockerfile: deploy/docker/Dockerfile
    deploy:
      replicas: 2
    environment:
      TTYSCAPE_PROXY_FROM: *balancer
      TTYSCAPE_HOST_KEY: /run/secrets/host_key
      TTYSCAPE_STORE: postgresql://ttyscape@database/ttyscape
      PGPASSWORD: &password ${DATABASE_PASSWORD:?choose a password for the database}
      TTYSCAPE_DRAIN_SECONDS: "120"
    stop_grace_period: 130s # the drain, and the goodbyes
    secrets:
      - host_key
    networks:
      - inside
    # So that both outlast the nodes' drain when everything is stopped.
    depends_on:
      balancer:
        condition: service_started
      database:
        condition: service_healthy

  database:
    <<: *service
    image: postgres:15
    user: postgres
    environment:
      POSTGRES_USER: ttyscape
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    tmpfs:
      - /tmp
      - /var/run/postgresql:mode=1777
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=ttyscape]
      interval: 5s
      start_period: 60s
    networks:
      - inside

networks:
  outside:
  inside:
    internal: true
    ipam:
      config:
        - subnet: 10.223.23.0/24
          ip_range: 10.223.23.128/25 # so that nothing else is given the balancer's address

secrets:
  host_key:
    file: ${HOST_KEY_FILE:?name the file that holds the SSH host key}

volumes:
  database:
