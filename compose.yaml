services:
  marchlands:
    build: .
    env_file: .env
    environment:
      # On the volume, whatever .env says.
      MARCHLANDS_DATABASE: /data/marchlands.db
      # For the touch board behind a proxy or tunnel on this machine, uncomment these three lines.
      #MARCHLANDS_WEB_HOST: 0.0.0.0
    #ports:
    #  - 127.0.0.1:8080:8080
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
