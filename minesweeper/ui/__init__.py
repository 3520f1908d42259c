"""The screens, and all that is in them. They reach a front end only through `platform.Window`."""
