# Patroni runs this host's Postgres, and promotes the standby when the primary is lost.
scope: tatami
name: "@HOST@"

restapi:
  listen: "@ADDRESS@:8008"
  connect_address: "@HOST@:8008"
  authentication: {username: patroni, password: "@ADMIN_PASSWORD@"}

# etcd's version 2 API, on which the leader's key changes only by compare-and-swap. On version 3, Patroni 3.0 lets
# a primary that comes back from a partition overwrite that key, which loses whatever its successor had stored.
etcd:
  hosts: ["witness:2379", "db1:2379", "db2:2379"]

# Read once, when the cluster is made. Later, use `patronictl edit-config`.
bootstrap:
  dcs:
    ttl: 20
    loop_wait: 2
    retry_timeout: 8
    # A move is acknowledged only when both have it, and no standby that may lack one is promoted.
    synchronous_mode: true
    postgresql:
      use_pg_rewind: true
      parameters:
        max_connections: 300
        shared_buffers: 256MB
        jit: "off"
        # Commits wait for a dead standby until then.
        wal_sender_timeout: 5s
        # An error's statement and details hold users' data.
        log_min_error_statement: panic
        log_error_verbosity: terse
  initdb: [data-checksums, {encoding: UTF8}, {locale: C.UTF-8}]
  post_bootstrap: >-
    psql -c "CREATE ROLE tatami LOGIN CREATEDB PASSWORD '@DATABASE_PASSWORD@'"
    -c "CREATE DATABASE tatami OWNER tatami" -d

postgresql:
  listen: "@ADDRESS@:5432"
  connect_address: "@HOST@:5432"
  bin_dir: "@POSTGRES_BIN@"
  data_dir: /var/lib/postgresql/tatami
  basebackup: {checkpoint: fast}
  authentication:
    superuser: {username: postgres, password: "@ADMIN_PASSWORD@"}
    replication: {username: replicator, password: "@ADMIN_PASSWORD@"}
  parameters:
    unix_socket_directories: /var/lib/postgresql
  pg_hba:
    - local all postgres peer
    - host all all samenet scram-sha-256
    - host replication replicator samenet scram-sha-256
