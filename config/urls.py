"""Where Django looks for routes and error pages."""

from api.urls import urlpatterns as urlpatterns

handler400 = "api.http.problems.bad_request"
handler404 = "api.http.problems.unknown_route"
handler500 = "api.http.problems.crashed"
