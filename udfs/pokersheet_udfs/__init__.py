"""The PK_ functions. Internal, apart from the module name `pokersheet_udfs.excel`."""
