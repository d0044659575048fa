"""The appliance: command line, threads, dashboard and simulator."""
