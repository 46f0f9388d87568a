// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract PrintShop {
    uint256 public constant PRICE = 0.03 ether;
    uint256 public designs;
    mapping(uint256 => address) public designerOf;

    event Listed(uint256 indexed design, address indexed designer, string uri);
    event Ordered(uint256 indexed design, address indexed buyer);

    function list(string calldata uri) external {
        uint256 design = designs++;
        designerOf[design] = msg.sender;
        emit Listed(design, msg.sender, uri);
    }

    function order(uint256 design) external payable {
        require(msg.value == PRICE, "Wrong amount");
        address designer = designerOf[design];
        require(designer != address(0), "No such design");
        emit Ordered(design, msg.sender);
        (bool ok, ) = designer.call{value: msg.value}("");
        require(ok, "Payment failed");
    }
}
