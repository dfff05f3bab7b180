services:
  marchlands:
    build: .
    env_file: .env
    environment:
      # On the volume, whatever .env says.
      MARCHLANDS_DATABASE: /data/marchlands.db
    volumes:
      - marchlands:/data
    restart: unless-stopped
    stop_grace_period: 15s
    logging:
      options:
        max-size: 10m
        max-file: "5"

volumes:
  marchlands:
