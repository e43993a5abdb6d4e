"""A tour of duty: a flight of scouts from January 1917 to the Armistice, and the ace across the lines."""
