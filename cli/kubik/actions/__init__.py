"""Whatever changes files, as frozen values. `perform` applies one, as one transaction."""
