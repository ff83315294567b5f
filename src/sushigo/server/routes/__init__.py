"""One module for each area of the site, each with an `APIRouter` named `router`."""
