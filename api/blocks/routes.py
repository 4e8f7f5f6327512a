from api.blocks.views import BlocksView, BlockView
from api.http.routes import Route

ROUTES = [Route("/blocks", BlocksView), Route("/blocks/{name}", BlockView)]
