"""Each published table, declared once. Users' queries rely on them: columns are only ever added."""
