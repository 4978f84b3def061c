api: 2
