"""Databases, queues, migrations and data pipelines."""

from hook_bridge._generated.models import Work
from hook_bridge.shell_analysis.forms import (
    ALL,
    BUILD,
    CHECK,
    NETWORK,
    READ,
    SERVICE,
    TEST,
    UNKNOWN,
    WRITE,
    Form,
)

_CLIENT = Form(NETWORK, text=ALL, files="-f --file", values="-c -e")

FORMS: dict[str, Form | Work] = {
    "psql|pgcli|pg_isready|pg_dump|pg_dumpall|pg_restore|pg_basebackup|pgbench|createdb|dropdb"
    "|createuser|dropuser|vacuumdb|reindexdb": _CLIENT,
    "mysql|mycli|mariadb|mysqldump|mysqladmin|mysqlshow|mysqlcheck|mariadb-dump": _CLIENT,
    "mongo|mongosh|mongodump|mongorestore|mongoexport|mongoimport|mongostat": _CLIENT,
    "redis-cli|valkey-cli|redis-benchmark|cqlsh|clickhouse-client|sqlcmd|sqlplus|usql|influx"
    "|cypher-shell|etcdctl|snowsql|bq|trino": _CLIENT,
    "kcat|kafkacat|rpk|nats|rabbitmqctl|rabbitmqadmin|mosquitto_pub|mosquitto_sub": _CLIENT,
    "kafka-topics|kafka-console-consumer|kafka-console-producer|kafka-consumer-groups": _CLIENT,
    "redis-server|valkey-server|mongod|postgres|mysqld|mariadbd|memcached|clickhouse-server"
    "|rabbitmq-server|nats-server|etcd|influxd|minio|pgbouncer|elasticsearch": SERVICE,
    "pg_ctl|pg_ctlcluster": Form(SERVICE, text=ALL),
    "pg_ctl status": Form(READ, text=ALL),
    "pg_config|pg_lsclusters|pg_controldata|mysql_config": READ,
    "initdb": WRITE,
    "pg_prove": TEST,
    "sqlite3|duckdb": UNKNOWN,
    "alembic revision": WRITE,
    "alembic check": CHECK,
    "dbt test": TEST,
    "dbt compile": BUILD,
    "dbt parse": CHECK,
    "squawk": CHECK,
    "sqlc|drizzle-kit generate": BUILD,
}
