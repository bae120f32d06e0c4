"""What every view needs: access, forms, replies and errors."""
