# From the top of the checkout: docker compose -f deploy/docker/compose.yaml up -d
name: ttyscape
services:
  ttyscape:
    image: ttyscape
    pull_policy: build
    build:
      context: ../..
      dockerfile: deploy/docker/Dockerfile
    restart: unless-stopped
    ports:
      - "23:2323"
      - "2222:2222"
      - "8080:8080"
    # environment:
    #   TTYSCAPE_MAX_SESSIONS: "200"
    volumes:
      - state:/var/lib/ttyscape
    read_only: true
    tmpfs:
      - /tmp:size=16m
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local
volumes:
  state:
