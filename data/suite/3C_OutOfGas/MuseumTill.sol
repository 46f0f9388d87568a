// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract Treasury {
    address public immutable director;
    uint256 public takings;

    constructor(address director_) {
        require(director_ != address(0), "No director");
        director = director_;
    }

    receive() external payable {
        takings += msg.value;
    }

    function withdraw() external {
        require(msg.sender == director, "Not the director");
        (bool ok, ) = director.call{value: address(this).balance}("");
        require(ok, "Payment failed");
    }
}

contract MuseumTill {
    uint256 public constant ADMISSION = 0.005 ether;
    Treasury public immutable treasury = new Treasury(msg.sender);

    event Admitted(address indexed visitor);

    function enter() external payable {
        require(msg.value == ADMISSION, "Wrong amount");
        emit Admitted(msg.sender);
    }

    function bank() external {
        payable(treasury).transfer(address(this).balance);
    }
}
