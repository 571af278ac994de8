# Three replicas behind nginx, on port 8080: docker compose -f config/compose.yaml up --build
name: noisetile

x-replica: &replica
  build: ..
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  cpus: 2
  mem_limit: 1200m
  environment:
    NOISETILE_TRUST_FORWARDED: "true"

services:
  replica1: *replica
  replica2: *replica
  replica3: *replica

  nginx:
    image: nginx:stable-alpine
    restart: unless-stopped
    ports: ["8080:8080"]
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
      - ./replica-key.js:/etc/nginx/replica-key.js:ro
      - tiles:/var/cache/nginx
    depends_on:
      replica1: { condition: service_healthy, restart: true }
      replica2: { condition: service_healthy, restart: true }
      replica3: { condition: service_healthy, restart: true }

volumes:
  tiles:
