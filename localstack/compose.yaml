# LocalStack in place of MiniStack. docs/deploy.md says how to use it, and what has not been tried on it.
services:
  localstack:
    image: localstack/localstack-pro:${LOCALSTACK_VERSION:-stable}
    ports:
      # Loopback only: whoever reaches this port can run code in a container.
      - "127.0.0.1:4566:4566"
    environment:
      LOCALSTACK_AUTH_TOKEN: ${LOCALSTACK_AUTH_TOKEN:?set it to the token of your LocalStack account}
      PERSISTENCE: "1"
    volumes:
      - state:/var/lib/localstack
      # LocalStack starts a container for each Lambda function.
      - /var/run/docker.sock:/var/run/docker.sock

volumes:
  state:
