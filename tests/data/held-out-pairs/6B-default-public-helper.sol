// A crediting helper has no visibility and so is public; the fix makes it internal.
pragma solidity 0.4.26;

contract MilesBook {
    mapping(address => uint256) public miles;

    function bookMiles(address flyer, uint256 amount) { //-
    function bookMiles(address flyer, uint256 amount) internal { //+
        require(miles[flyer] + amount >= amount);
        miles[flyer] += amount;
    }
}

contract Airline is MilesBook {
    address public desk;

    constructor() public {
        desk = msg.sender;
    }

    function landed(address flyer, uint256 distance) external {
        require(msg.sender == desk);
        bookMiles(flyer, distance);
    }

    function redeem(uint256 amount) external {
        require(miles[msg.sender] >= amount);
        miles[msg.sender] -= amount;
    }
}
